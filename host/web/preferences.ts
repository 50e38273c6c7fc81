import { element } from "./dom";
import { whereAllowed } from "./where-allowed";

const PREFIX = "russet/1/preference/";

/** Keeps a checkbox or a list as the player left it, and calls `apply` now and at each change. */
export function preference(id: string, apply: (control: HTMLInputElement) => void): void {
  const control = element<HTMLInputElement>(id);
  const isBox = control.type === "checkbox";
  const kept = whereAllowed(() => localStorage.getItem(PREFIX + id));
  if (kept && isBox) control.checked = kept === "true";
  else if (kept && control.querySelector(`[value="${CSS.escape(kept)}"]`)) control.value = kept;
  control.addEventListener("change", () => {
    apply(control);
    whereAllowed(() => localStorage.setItem(PREFIX + id, String(isBox ? control.checked : control.value)));
  });
  apply(control);
}

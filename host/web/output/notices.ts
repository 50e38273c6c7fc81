import { create, element } from "../dom";
import type { Notice } from "../protocol";

const shown = new Map<string, HTMLElement>();

/**
 * Shows a message over the monitor, in place of the last one on the same topic.
 * @param choices Its buttons. Each also closes it.
 */
export function showNotice(
  { severity, heading, details }: Notice,
  topic: string = severity,
  choices: Record<string, () => void> = { Close: () => {} },
): void {
  closeNotice(topic);
  const buttons = Object.entries(choices).map(([label, choose]) => {
    const onclick = (): void => {
      closeNotice(topic);
      choose();
    };
    return create("button", { onclick }, label);
  });
  const notice = create(
    "div",
    { className: `notice ${severity}`, role: "alert" },
    create("h2", {}, heading),
    details.length > 0 ? create("pre", { tabIndex: 0 }, details.join("\n")) : "",
    create("div", { className: "choices" }, ...buttons),
  );
  shown.set(topic, notice);
  element("notices").append(notice);
}

export function closeNotice(topic: string): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export function closeNotices(): void {
  for (const topic of shown.keys()) closeNotice(topic);
}

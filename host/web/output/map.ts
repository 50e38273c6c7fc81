import { create, download } from "../dom";
import "./map.css";

/** Shows a map over the page, scrolled to its marked room. It is a picture, so nothing in it can run. */
export function showMap(svg: string, onClose?: () => void): void {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
  const names = Array.from(drawing.querySelectorAll(".name"), (name) => name.textContent);
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const picture = create("img", { src, alt: `A map of: ${names.join(", ")}` });
  const sheet = create("div", { tabIndex: 0, role: "group", ariaLabel: "The map" }, picture);
  const dialog = create(
    "dialog",
    { id: "map-view", ariaLabel: "Map" },
    create(
      "header",
      {},
      create("button", { onclick: () => dialog.close(), autofocus: true }, "Close"),
      create("button", { onclick: () => sheet.classList.toggle("fitted") }, "Zoom"),
      create("button", { onclick: () => download("map.svg", svg) }, "Download"),
    ),
    sheet,
  );
  picture.onload = () => {
    const [x, y] = (drawing.documentElement.getAttribute("data-focus") ?? "0,0").split(",").map(Number);
    sheet.scrollTo(x - sheet.clientWidth / 2, y - sheet.clientHeight / 2);
  };
  dialog.onclose = () => {
    dialog.remove();
    URL.revokeObjectURL(src);
    onClose?.();
  };
  document.body.append(dialog);
  dialog.showModal();
}

import { create, element, hasTouchScreen } from "../dom";
import "./panel.css";

/** Shows a panel over the page until it is closed. */
export function showPanel(heading: string, ...content: (Node | string)[]): HTMLDialogElement {
  const close = create("button", { onclick: () => panel.close() }, "Close");
  const panel = create(
    "dialog",
    { className: "panel", ariaLabel: heading },
    create("div", { className: "row" }, create("h2", {}, heading), close),
    ...content,
  );
  panel.onclose = () => {
    panel.remove();
    // The focus has gone back to the button that opened it. On the monitor, that would take Space and Return from the game.
    if (!hasTouchScreen && !document.querySelector("#workbench:focus-within"))
      element("line").focus({ preventScroll: true });
  };
  document.body.append(panel);
  panel.showModal();
  return panel;
}

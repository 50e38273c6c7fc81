import type { Message } from "../../machine/program";
import { create, element } from "../dom";
import { counted, setText } from "./panel";

/** A big adventure can have a warning for every room. */
const MOST_LISTED = 300;

/** Lists the compiler's messages, each as a button that goes to its place. */
export function showMessages(messages: Message[], main: string, goTo: (message: Message) => void): void {
  const [errors, warnings] = ["error", "warning"].map((kind) => messages.filter(({ severity }) => severity === kind));
  const mistakes = errors.length > 0 ? counted(errors.length, "mistake") : "No mistakes";
  const advice = errors.length > 0 ? "" : " Press Run, or Ctrl+Enter.";
  setText("verdict", `${mistakes}${warnings.length > 0 ? `, ${counted(warnings.length, "warning")}` : ""}.${advice}`);
  setText("check-tab", messages.length > 0 ? `Check (${messages.length})` : "Check");
  element("check-tab").classList.toggle("failing", errors.length > 0);

  const items = [...errors, ...warnings].slice(0, MOST_LISTED).map((message) => {
    const { severity, file, line, text } = message;
    const place = `${file === main ? "Line" : `${file}, line`} ${line}${severity === "warning" ? ", warning" : ""}: `;
    const words = text.split("`").map((piece, index) => (index % 2 === 1 ? create("code", {}, piece) : piece));
    const onclick = (): void => goTo(message);
    return create("li", { className: severity }, create("button", { onclick }, create("b", {}, place), ...words));
  });
  element("messages").replaceChildren(...items);
}

import { exportedPage } from "../../formats/exported-page";
import { writeLink } from "../../formats/link";
import { Refusal } from "../../machine/refusal";
import { create, download } from "../dom";
import { fileNameFor } from "./file-name";
import { showPanel } from "./panel";
import type { Shareable } from "./protocol";

export function showSharing(shareable: Shareable): void {
  const status = create("p", { role: "status" });
  const button = (label: string, act: () => Promise<string>, failure: string): HTMLButtonElement =>
    create("button", { onclick: async () => (status.textContent = await act().catch(() => failure)) }, label);

  const linkPart = (): HTMLElement[] => {
    const value = new URL(`${location.pathname}#game=${writeLink(shareable.cartridge)}`, location.origin).href;
    const field = create("input", { value, readOnly: true, ariaLabel: "Link", onfocus: () => field.select() });
    const copy = async (): Promise<string> => {
      field.select();
      await navigator.clipboard.writeText(value);
      return "Copied the link.";
    };
    const isLocal = ["localhost", "127.0.0.1"].includes(location.hostname);
    return [
      create(
        "p",
        {},
        "The whole game is in the link itself.",
        isLocal ? " It leads to this computer, so for anyone else use the web page." : "",
      ),
      create(
        "div",
        { className: "row" },
        field,
        button("Copy", copy, "The browser would not copy it. Copy it from the box."),
      ),
    ];
  };

  showPanel(
    `Share ${shareable.title}`,
    create("h3", {}, "As a link"),
    ...orRefusal(linkPart),
    create("h3", {}, "As a web page"),
    create("p", {}, "One small file that plays in any browser, with no network."),
    button(
      "Download the page",
      () => downloadPage(shareable),
      "The page could not be made. Check the connection, and try again.",
    ),
    status,
  );
}

function orRefusal(part: () => HTMLElement[]): HTMLElement[] {
  try {
    return part();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [create("p", {}, error.message)];
  }
}

async function downloadPage({ cartridge, title, kit }: Shareable): Promise<string> {
  const response = await fetch(kit);
  if (!response.ok) throw new Error(response.statusText);
  const page = exportedPage(await response.text(), title, cartridge);
  const name = fileNameFor(title, "html");
  download(name, page);
  return `Downloaded ${name} (${Math.ceil(page.length / 1000)} kB).`;
}

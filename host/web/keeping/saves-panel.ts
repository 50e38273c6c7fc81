import { create, dateAndTime, element } from "../dom";
import type { WorkerLink } from "../protocol";
import { showPanel } from "./panel";
import type { SaveRequest, SaveSummary } from "./protocol";

const MAX_NAME_CHARACTERS = 60;
const MOST_RESUME_POINTS_SHOWN = 8;

/** Gives a function that opens the panel. With no game playing, it only lists what there is. */
export function savesPanel(link: WorkerLink): (isPlaying: boolean) => void {
  const ask = (request: SaveRequest): void => link.send({ type: "saves", request });
  const status = create("p", { role: "status", tabIndex: -1 });
  const lists = create("div");
  let panel: HTMLDialogElement;

  const button = (label: string, act: () => void): HTMLButtonElement =>
    create("button", { type: "button", onclick: act }, label);
  const leaving = (label: string, act: () => void): HTMLButtonElement =>
    button(label, () => {
      panel.close();
      act();
    });

  const deleteButton = (id: string): HTMLButtonElement => {
    const asker = button("Delete", () => {
      const confirmer = button("Delete for good", () => {
        status.focus();
        ask({ does: "delete", id });
      });
      confirmer.className = "danger";
      asker.replaceWith(confirmer);
      confirmer.focus();
    });
    return asker;
  };

  const row = ({ id, name, title, savedAt }: SaveSummary): HTMLElement => {
    const when = dateAndTime(savedAt);
    return create(
      "li",
      { className: "row" },
      create(
        "span",
        {},
        create("strong", {}, name ?? title),
        " ",
        create("small", {}, name ? `${title}, ${when}` : when),
      ),
      create(
        "span",
        { className: "row", role: "group", ariaLabel: name ?? title },
        leaving("Play", () => link.send({ type: "load save", id, isWatched: false })),
        leaving("Watch", () => link.send({ type: "load save", id, isWatched: true })),
        button("Download", () => ask({ does: "download", id })),
        name ? deleteButton(id) : "",
      ),
    );
  };

  const section = (heading: string, saves: SaveSummary[]): HTMLElement[] =>
    saves.length === 0 ? [] : [create("h3", {}, heading), create("ul", {}, ...saves.map(row))];

  let shown = "";
  link.on("saves", ({ saves, news }) => {
    status.textContent = news || (saves.length === 0 ? "Nothing is saved in this browser yet." : "");
    // Drawing the same list again would lose the focus.
    if (shown === (shown = JSON.stringify(saves))) return;
    const points = saves.filter(({ name }) => !name).slice(0, MOST_RESUME_POINTS_SHOWN);
    lists.replaceChildren(
      ...section(
        "Slots",
        saves.filter(({ name }) => name),
      ),
      ...section("Where you left off", points),
    );
  });

  const slotForm = (): HTMLElement => {
    const name = create("input", {
      ariaLabel: "Name of the slot",
      placeholder: "Name this moment",
      maxLength: MAX_NAME_CHARACTERS,
    });
    name.setAttribute("autofocus", "");
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      ask({ does: "keep", name: name.value.trim() || "Unnamed" });
      name.value = "";
    };
    return create("form", { className: "row", onsubmit }, name, create("button", {}, "Save"));
  };

  return (isPlaying) => {
    const forGame = [
      button("Download a save", () => ask({ does: "download" })),
      leaving("Watch the replay", () => link.send({ type: "wind", to: "watching" })),
    ];
    const files = create(
      "div",
      { className: "row" },
      ...(isPlaying ? forGame : []),
      leaving("Open a save file", () => element("open").click()),
    );
    shown = status.textContent = "";
    lists.replaceChildren();
    panel = showPanel("Saves", isPlaying ? slotForm() : "", files, status, lists);
    ask({ does: "list" });
  };
}

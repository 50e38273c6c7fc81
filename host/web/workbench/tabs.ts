import { element } from "../dom";

const PANELS = ["check", "step", "memory", "drafts"] as const;
type Panel = (typeof PANELS)[number];
const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** The panels under the editor, of which one shows. */
export class Tabs {
  current: Panel = "check";

  constructor(private readonly onChange: () => void) {
    for (const panel of PANELS) element(`${panel}-tab`).onclick = () => this.choose(panel);
    element("tabs").onkeydown = ({ key }) => {
      if (!Object.hasOwn(MOVES, key)) return;
      this.choose(PANELS.at((PANELS.indexOf(this.current) + MOVES[key]) % PANELS.length)!);
      element(`${this.current}-tab`).focus();
    };
    this.draw();
  }

  choose(panel: Panel): void {
    if (panel === this.current) return;
    this.current = panel;
    this.draw();
    this.onChange();
  }

  private draw(): void {
    for (const panel of PANELS) {
      const isChosen = panel === this.current;
      Object.assign(element(`${panel}-tab`), { ariaSelected: String(isChosen), tabIndex: isChosen ? 0 : -1 });
      element(`${panel}-panel`).hidden = !isChosen;
    }
  }
}

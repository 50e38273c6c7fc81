// The workbench's side in the machine's worker. It is loaded only when the workbench is first opened.
import type { Sources } from "../../machine/program";
import { isSameOwner } from "../workbench/protocol";
import { Folder } from "./folder";
import { gameText } from "./game";
import type { Served } from "./serve";
import type { Session } from "./session";
import { Stepper } from "./stepper";
import { forgetValues } from "./storage";

export function serveWorkbench({ link, deck, loader, inTurn }: Served): void {
  const stepper = new Stepper((state) => link.send({ type: "machine state", state }));
  let running: Sources | undefined;

  const announce = ({ game }: Session, isFromWorkbench: boolean): void => {
    running = game.power.program.sources;
    link.send({ type: "running", running: { game: gameText(running, game), isMenu: game.isMenu, isFromWorkbench } });
  };

  deck.watcher = {
    beforeRun(session) {
      if (session.game.power.program.sources !== running) {
        announce(session, false);
        stepper.forgetBreakpoints();
      }
      stepper.beforeRun(session);
    },
    afterRun: () => stepper.afterRun(),
  };

  link.on("run", ({ game: text, heirTo, isDraft, settings, isPaused }) =>
    inTurn("The game did not start.", async () => {
      const old = deck.session;
      const parent = [heirTo, text.owner].some((owner) => old && isSameOwner(owner, old.game.owner)) ? old : undefined;
      // The files that the player found for the last run need not be found again.
      const { game } = await loader.own(text.sources, Folder.ofTexts(text.boards, parent?.game.beside?.all));
      const file = parent?.game.power.file;
      const opensFile = file && game.power.program.declarations.opens.includes(file.kind);
      const before = deck.session;
      // The Back button should lead to the game that was left, and not to the draft's last run.
      if (isDraft && before && isSameOwner(before.game.owner, text.owner)) before.halt();
      loader.play({ game: { ...game, owner: text.owner } }, opensFile ? file : undefined);
      if (!deck.session || deck.session === before) return;
      announce(deck.session, true);
      stepper.configure(settings);
      stepper.adopt(deck.session, isPaused);
    }),
  );
  link.on("step settings", ({ settings }) => stepper.configure(settings));
  link.on("step", ({ command }) => {
    // A game that has been paused or rewound is stepped from where it stands.
    deck.session?.wind("play on");
    stepper.obey(command);
    deck.refresh();
  });
  link.on("input", ({ input }) => input.type === "break" && stepper.obey("continue"));
  // If storage is blocked, there is nothing to forget.
  link.on("forget values", ({ owner }) => (async () => forgetValues(owner))().catch(() => {}));
  deck.refresh();
}

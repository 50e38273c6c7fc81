import { record } from "../../machine/value";
import { failureNotice, Link, type PageLink } from "../protocol";
import { Deck } from "./deck";
import type { Shelf } from "./game";
import { Loader, Mistakes } from "./loader";
import type { Opener } from "./opener";

export interface Served {
  link: PageLink;
  deck: Deck;
  loader: Loader;
  /** Queues a load. If it fails, the player is told under this heading. */
  inTurn(heading: string, load: () => Promise<void>): void;
}

/** Makes this worker the machine's home, answering the page from now on. */
export function serve(shelf: Shelf): Served {
  const link: PageLink = new Link(self as unknown as Worker, (error) => deck.notify(failureNotice(error)));
  const listed = shelf.games.filter(({ menuPlace }) => menuPlace !== undefined);
  const deck = new Deck(link, {
    start: (name) => start(name),
    games: () => listed.map(({ name, title, about }) => record({ name, title, about })),
    benchmark: shelf.benchmark,
  });
  const loader = new Loader(shelf, deck);

  // Loads take turns, so that the last thing asked for is what ends up running.
  let loading = Promise.resolve();
  const inTurn = (heading: string, load: () => Promise<void>): void => {
    loading = loading.then(load).catch(async (error) => {
      await loader.showMenuIfIdle().catch(() => {});
      deck.notify(failureNotice(error, heading));
      if (error instanceof Mistakes) link.send({ type: "mistakes", game: error.game });
    });
  };
  const start = (name: string): void =>
    inTurn("The game did not start.", async () => loader.play(await loader.shipped(name)));

  // The file readers are no part of the first screen.
  let opener: Opener | undefined;
  const withOpener = (use: (opener: Opener) => void | Promise<void>): void =>
    inTurn("That could not be opened.", async () =>
      use((opener ??= new (await import("./opener")).Opener(link, deck, loader))),
    );

  link.on("start", ({ game }) => start(game));
  link.on("open", ({ files, game }) => withOpener((opener) => opener.open(files, game)));
  link.on("paste", ({ text }) => withOpener((opener) => opener.paste(text)));
  link.on("seen map", async () => {
    const { machine } = deck.session!;
    link.send({ type: "seen map", svg: (await import("./seen-map")).drawSeenMap(machine) });
  });
  link.on("no file", () => withOpener((opener) => opener.goWithoutFile()));
  return { link, deck, loader, inTurn };
}

import { record } from "../../machine/value";
import { failureNotice, Link, type PageLink } from "../protocol";
import { Deck } from "./deck";
import type { Shelf } from "./game";
import { Loader, Mistakes } from "./loader";
import type { Opener } from "./opener";
import type { Saves } from "./saves";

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
    // In an exported game, the way out to the menu leads nowhere, and the program then ends by itself.
    start: (name) => shelf.games.length > 0 && start(name),
    games: () => listed.map(({ name, title, about }) => record({ name, title, about })),
    benchmark: shelf.benchmark,
  });
  const loader = new Loader(shelf, deck);

  // Loads take turns, so that the last thing asked for is what ends up running.
  let loading = Promise.resolve();
  const inTurn = (heading: string, load: () => Promise<void>): void => {
    loader.queued++;
    const take = (): Promise<void> => {
      loader.queued--;
      return load();
    };
    loading = loading.then(take).catch(async (error) => {
      await loader.showMenuIfIdle().catch(() => {});
      deck.notify(failureNotice(error, heading));
      if (error instanceof Mistakes) link.send({ type: "mistakes", game: error.game });
    });
  };
  const start = (name: string): void =>
    inTurn("The game did not start.", async () => loader.play(await loader.shipped(name)));

  // Saves and the file readers are no part of the first screen.
  const saves = async (): Promise<Saves> => new (await import("./saves")).Saves(link, deck, loader);
  let opener: Opener | undefined;
  const withOpener = (use: (opener: Opener) => void | Promise<void>): void =>
    inTurn("That could not be opened.", async () =>
      use((opener ??= new (await import("./opener")).Opener(link, deck, loader, saves))),
    );

  link.on("start", ({ game }) => start(game));
  link.on("open", ({ files, game }) => withOpener((opener) => opener.open(files, game)));
  link.on("paste", ({ text }) => withOpener((opener) => opener.paste(text)));
  link.on("seen map", async () => {
    const { machine } = deck.session!;
    link.send({ type: "seen map", svg: (await import("./seen-map")).drawSeenMap(machine) });
  });
  link.on("no file", () => withOpener((opener) => opener.goWithoutFile()));
  link.on("saves", async ({ request }) => (await saves()).serve(request));
  link.on("share", async ({ draft }) => (await saves()).share(draft));
  link.on("shared game", ({ game }) =>
    inTurn("This game could not be opened.", async () => (await saves()).playShared(game)),
  );
  link.on("load save", ({ id, isWatched }) =>
    inTurn("The save could not be opened.", async () => (await saves()).load(id, isWatched)),
  );
  link.on("resume", ({ id }) =>
    inTurn("", async () => {
      try {
        await (await saves()).load(id, false);
      } catch (error) {
        link.send({ type: "not resumed", notice: failureNotice(error, "Your game could not be resumed.") });
      }
    }),
  );
  return { link, deck, loader, inTurn };
}

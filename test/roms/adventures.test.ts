import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../host/compiler/compile";
import { shippedSources } from "../../host/compiler/sources";
import { Adventurer, commands } from "../support/adventure";
import { russet } from "../support/command";
import { corpusPath, hasCorpus } from "../support/corpus";
import { shipped } from "../support/play";

const start = (number) => new Adventurer(shipped(`adventure-${number}`));
const PLAYING = [null, null];
/** From the entrance of the maze to its far end. */
const MAZE = "wsssddnnn";

describe.each([
  [1, 200],
  [2, 300],
  [3, 542],
])("adventure %i", (number, best) => {
  test("has no warnings, and opens on one screen", () => {
    expect(compile(shippedSources(`adventure-${number}.adventure`)).messages).toEqual([]);
    const screen = start(number).screen.join("\n");
    expect(screen).toContain(shipped(`adventure-${number}`).declarations.title.toUpperCase());
    expect(screen).toMatch(/^> /m);
  });

  test("announces its best score", () => {
    expect(start(number).type("quit, y")).toContain(`out of ${best}`);
  });

  test.skipIf(!hasCorpus)("is won by the published walkthrough", () => {
    const input = corpusPath("walkthroughs", `adventure-${number}-best.txt`);
    const { stdout } = russet(["run", `adventure-${number}`, "--input", input, "--json"]);
    expect(JSON.parse(stdout)).toMatchObject({ outcome: "won", score: best });
  });

  test("survives random commands", () => {
    const verb = fc.constantFrom(..."n s e w u d take drop x look light open dig push help undo restart a".split(" "));
    const noun = fc.constantFrom("", "", "lamp", "axe", "all", "it", "with", "the", "off", "constructor");
    const lines = fc.sample(fc.tuple(verb, noun), 300).map((words) => words.join(" "));
    expect(start(number).play({ lines }).stop.kind).toBe("waiting");
  });
});

describe("The Ogre's Cave", () => {
  const FIND = `dnnn, seed, ${MAZE}`;
  const TO_THE_OGRE = `${FIND}, yes, uuuws`;

  test.each([
    ["through the crack", `${FIND}, Y, uuuwws, yes, needsu, yes, u`, "won", 120],
    ["past the ogre", `${TO_THE_OGRE}, swu`, "won", 130],
    ["caught empty-handed", "dne, uuuu, uuu", "lost", -35],
    ["caught with the treasure", `${TO_THE_OGRE}, uuuuuu, nnns`, "lost", 15],
    ["the cooking pit", "dned", "lost", -10],
    ["the flames", "dswddd", "lost", 20],
    ["quitting", "d, q", "quit", 20],
  ])("%s", (_, route, ...ending) => {
    expect(start(1).ending(route)).toEqual(ending);
  });

  test("only moves take turns, refused ones too", () => {
    const player = start(1);
    expect(player.type("dne, look, go north, northeast, n now, help, # note, uuu")).not.toContain("opens one eye");
    expect(player.type("up")).toContain("opens one eye");
  });

  test("the treasure cannot be found without the message", () => {
    expect(start(1).type(`deee, ${MAZE}`)).not.toContain("Will you take it?");
  });

  test("an answer is not a move, and only yes is yes", () => {
    expect(start(1).ending(FIND, "n, e, yep, uusuu, q")).toEqual(["quit", 90]);
  });

  test("the ladder will not bear the treasure", () => {
    expect(start(1).ending(FIND, "yes, uusuu")).toEqual(PLAYING);
  });

  test("there is one treasure, and once left it is reached only from the vestibule", () => {
    const player = start(1);
    player.type(FIND, "yes, uuuwws, yes");
    expect(player.type(`ns, need, ${MAZE}`)).not.toContain("Will you");
    expect(player.ending("uusu, no, u")).toEqual(PLAYING);
  });

  test("a death can be undone, and what is typed after one changes nothing", () => {
    const player = start(1);
    expect(player.ending("dned, undo")).toEqual(PLAYING);
    expect(player.ending("d, n, quit")).toEqual(["lost", -10]);
    expect(player.stop.kind).toBe("ended");
  });
});

describe("The Buried Chest", () => {
  const LIGHT = "take lamp, light the lamp";
  const toTheChest = ({ shovel = "take shovel", key = "carry key", island = "ns" } = {}) =>
    `${LIGHT}, dsdddd, ${shovel}, uudnnn, ${key}, duww, ${island}, eed, ${MAZE}`;
  const TREASURE = `${toTheChest()}, dig, dig, dig, open, take treasure`;
  const PUSH = "uuuwws, drop treasure, push treasure through crack";

  test.each([
    ["winning", `${TREASURE}, ${PUSH}, needsu, take treasure, u`, "won", 235],
    ["caught", `${LIGHT}, dne, u`, "lost", -55],
    ["the cooking pit", `${LIGHT}, ndned`, "lost", -30],
    ["lava from the ladder", `${LIGHT}, dswddd`, "lost", -15],
    ["lava from the ledge", `${LIGHT}, dsddnd`, "lost", -15],
    ["the fifth dig", `${toTheChest()}, dig, dig, dig, dig, dig`, "lost", 40],
    ["the fifth arrival in the dark", "du, du, dsu", "lost", -35],
    ["quitting", "quit", "quit", 5],
  ])("%s", (_, route, ...ending) => {
    expect(start(2).ending(route)).toEqual(ending);
  });

  test.each([
    ["the shovel", toTheChest({ shovel: "look" }), "dig, dig, dig"],
    ["the message", toTheChest({ island: "look" }), "dig, dig, dig"],
    ["the key", toTheChest({ key: "look" }), "dig, dig, dig"],
    ["the third dig", toTheChest(), "dig, dig"],
  ])("there is no treasure without %s", (_, route, digs) => {
    expect(start(2).type(route, digs, "open, take treasure, inventory")).not.toMatch(/carrying.*treasure/);
  });

  test("the chest opens once, and its treasure leaves only by the crack", () => {
    const player = start(2);
    expect(player.type(TREASURE, "inventory")).toMatch(/carrying.*treasure/);
    expect(player.type("open, look")).not.toContain("treasure");
    expect(player.ending("uusuu")).toEqual(PLAYING);
    player.type("nuwws, push treasure, drop treasure, needsu");
    expect(player.ending("push treasure, take treasure, u")).toEqual(PLAYING);
  });

  test("the lamp goes out for good at turn 151", () => {
    const player = start(2);
    expect(player.type(LIGHT, "d", "w".repeat(73))).not.toContain("fading");
    expect(player.type("w".repeat(76)).match(/fading/g)).toHaveLength(5);
    expect(player.ending("w, light lamp, wwww")).toEqual(PLAYING);
    expect(player.ending("w")).toEqual(["lost", -40]);
  });

  test("a dropped lamp lights only its room, and darkness hides only the description", () => {
    const player = start(2);
    expect(player.type(LIGHT, "d, drop lamp, look")).not.toContain("dark.");
    expect(player.type("s")).toContain("pitch dark");
    expect(start(2).type("take lamp, d, drop lamp, look, take lamp")).toMatch(/dark.\nYou see a lamp[^]*You take/);
  });
});

describe("The Wise Man's Word", () => {
  const KEYS = "nnnwwee, take keys, take berries, e";
  const PEAKS = "uuu, take scroll, deu, take incense, ddssunnw";
  const HOME = "ssdss";
  const WHEEL = "wwuu, take prayer-wheel, ddee";
  const BONES = "ssdd, open, d, take bones, uuunn";
  const LURE = `${KEYS}, ${HOME}, ${BONES}, nnnwwn`;
  const GIFTS = ["scroll", "prayer-wheel", "ramshorn", "berries", "knife", "incense-burner", "incense", "tooth"];
  const CLIMB =
    `${KEYS}, ${PEAKS}, ${HOME}, ${WHEEL}, ${BONES}, nnnwwn, take wine, sd, drop bones, n, take knife, nu, ` +
    "take ramshorn, sddsd, take tooth, uwwuwuu, take incense-burner, ddenuu";
  const give = (gifts) => gifts.map((gift) => `drop ${gift}`).join();
  const FINISH = "ddddeduedss, ssdd, wadda, d";

  test.each([
    ["winning", `${CLIMB}, ${give(GIFTS)}, ${FINISH}`, "won", 522],
    ["the chasm", "www", "lost", 15],
    ["the lair without bones", "nnnwwn", "lost", 35],
    ["followed without bones", `${LURE}, drop bones, s`, "lost", 80],
    ["quitting", "quit, Yeah", "quit", 5],
  ])("%s", (_, route, ...ending) => {
    expect(start(3).ending(route)).toEqual(ending);
  });

  test("the trolls wait for 25 commands of any kind", () => {
    const dawdle = `${LURE}, sd, quit, no, score, help, q, ${"shout,".repeat(17)} xyzzy`;
    expect(start(3).ending(dawdle, "drop bones, look")).toEqual(PLAYING);
    expect(start(3).ending(dawdle, "look")).toEqual(["lost", 85]);
  });

  test("the hatch needs the keys, and the word needs the wise man", () => {
    expect(start(3).type("ssdd, open, wadda, d")).toContain("Both hatches are shut");
  });

  test("there is no tooth unless the trolls followed, and then always another", () => {
    expect(start(3).type(KEYS, HOME, BONES, "nnnwwd, drop bones, uwd")).not.toContain("tooth");
    const player = start(3);
    expect(player.type(LURE, "sd, drop bones, look")).not.toContain("tooth");
    expect(player.type("uwd, take tooth, uwd, take tooth, inventory")).toMatch(/carrying [^.]*berries and a tooth\./);
    expect(player.type("drop tooth, inventory")).not.toMatch(/carrying.*tooth/);
  });

  test.each(GIFTS)("the word does nothing without the %s", (kept) => {
    expect(start(3).ending(CLIMB, give(GIFTS.filter((gift) => gift !== kept)), FINISH)).toEqual(PLAYING);
  });

  test("a fake spoils the gifts until it is taken back", () => {
    expect(start(3).ending(CLIMB, give([...GIFTS, "wine"]), FINISH)).toEqual(PLAYING);
    const player = start(3);
    expect(player.type(CLIMB, give(["wine", "keys", ...GIFTS]))).toContain("worldly goods");
    expect(player.type("take wine")).toContain("WADDA");
    expect(player.ending(FINISH)).toEqual(["won", 522]);
  });

  test("every fourth arrival is described in full, counting refused moves", () => {
    const player = start(3);
    expect(commands("sn, e, sn").map((move) => player.type(move).includes("Mountains stand"))).toEqual([
      false,
      false,
      false,
      false,
      true,
    ]);
  });

  test("help comes at the third asking", () => {
    const player = start(3);
    expect(player.type("help, help")).not.toContain("DROP");
    expect(player.type("help")).toContain("DROP");
  });
});

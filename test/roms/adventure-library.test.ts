import { describe, expect, test } from "vitest";
import { compileOrRefuse } from "../../host/compiler/compile";
import { shippedText } from "../../host/compiler/shipped";
import { Adventurer, adventureSources } from "../support/adventure";

const HOUSE = `
Room: Hall
  A hall.
  If "lamp" is here: It glows.
  Otherwise: It is dim.
  Short: The hall again.
  North: Study, through oak door
  Down: Cellar
  Northeast: Yard, one way
Room: Study
Room: Yard
Room: Cellar
  Dark: yes
Door: oak door
  Key: brass key
Object: brass key
  In: Hall
Object: iron key
  In: Hall
Lamp: lamp
  In: Hall
  Also: lantern
  Points: 3
Container: box
  In: Hall
Container: bag
  In: player
  Open: yes
Object: some apples
  In: box
Object: some coal
  In: Cellar
Scenery: mirror
  You look well.
  In: Hall, Study
Being: Old Tom
  In: Yard
  Says: Morning.
  Says: "Nice apples." if the player carries "apples"
  Wants: apples
  Points: 4
`;
const house = compileOrRefuse(adventureSources(HOUSE));

/** The reply to the last command. */
function reply(game, route) {
  return new Adventurer(game).type(route).split("\n> ").at(-2).replace(/^.*\n/, "").trim();
}

test.each([
  ["  TAKE   The  Lantern ", "You take the lamp."],
  ["pick the lamp up", "You take the lamp."],
  ["take", "Say what to take."],
  ["take coal", "You see no such thing here."],
  ["take constructor", "You see no such thing here."],
  ["take mirror", "You cannot take the mirror."],
  ["take lamp, take it", "You already have the lamp."],
  ["take key", "That could be the brass key or the iron key. Try again with its full name."],
  ["take iron key, take key", "You take the brass key."],
  ["take all, i", "You are carrying a brass key, an iron key, a lamp, a box and a bag."],
  ["drop all, drop all", "There is nothing to drop."],
  ["drop lamp", "You are not carrying the lamp."],
  ["look at mirror", "You look well."],
  ["sing", "I don't understand that. Try HELP."],
  ["the", "I don't understand that. Try HELP."],
  ["go", "Say which way, like GO NORTH."],
  ["go to the west", "You cannot go that way."],
  ["northeast, go southwest", "Say which way, like GO NORTH."],
  ["n", "The oak door is locked."],
  ["open door", "You need the right key to unlock the oak door."],
  ["take all, unlock door with iron key", "That does not fit."],
  ["take all, unlock door with spoon", "You see no such thing here."],
  ["take all, open door, n, lock door, s", "The oak door is locked."],
  ["take apples", "You see no such thing here."],
  ["open box, take apples from box, put them in bag, i", "You are carrying a bag (holding some apples)."],
  ["put bag in box", "You must open the box first."],
  ["open box, take box, put bag in box, put box in bag", "It will not go in the bag."],
  ["d", "It is pitch dark."],
  ["d, take coal", "You see no such thing here."],
  ["take lamp, d, turn lamp on", "You turn on the lamp.\nCellar\nYou see some coal.\nExits: up."],
  ["take lamp, light it, put it in bag, d, close bag, look", "It is pitch dark."],
  ["northeast, talk to tom, talk to tom", "Old Tom says, “Morning.”"],
  ["open box, take apples, northeast, talk to tom, talk to tom", "Old Tom says, “Nice apples.”"],
  ["northeast, give bag to tom", "Old Tom does not want it."],
  ["open box, take apples, northeast, give apples, score", "You have scored 4 out of 7 in 4 turns."],
  ["take lamp, drop lamp, take lamp, help, sing, score", "You have scored 3 out of 7 in 3 turns."],
  ["undo", "There is nothing to undo."],
  ["take lamp, take box, undo, undo, i", "You are carrying a bag."],
  ["take lamp, restart, yes, i", "You are carrying a bag."],
])("%s", (route, expected) => {
  expect(reply(house, route)).toBe(expected);
});

test("descriptions follow their conditions, and are short on return", () => {
  const player = new Adventurer(house);
  expect(player.transcript).toContain("A hall. It glows.");
  expect(player.type("take lamp, d, drop lamp, u")).toContain("The hall again.");
  expect(player.type("look")).toContain("A hall. It is dim.");
  expect(player.screen[0]).toMatch(/Hall +Score 3 +Turn 5/);
});

describe("a game can switch off or replace", () => {
  test.each([
    ["Without: take", "get lamp", "I don't understand that. Try HELP."],
    ["Commands: look", "help", "I don't understand that."],
    ["Without: all", "take all", "You see no such thing here."],
    ["Without: it", "take lamp, drop it", "You see no such thing here."],
    ["Without: two nouns", "take lamp from floor", "You see no such thing here."],
    ["Without: ways back", "d, u", "You cannot go that way."],
    ["Without: hiding in the dark", "d, take coal", "You take the coal."],
    ["Verb: take, nab", "nab lamp", "You take the lamp."],
    ["Verb: take, nab", "get lamp", "I don't understand that. Try HELP."],
    ["Verb: open\n  Never.", "open", "Never."],
    ["Object: miner's hat\n  In: Hall", "take miner’s hat", "You take the miner's hat."],
    ["Help: Ask Tom.", "?", "Ask Tom."],
    ["Turns: everything", "sing, score", "You have scored 0 out of 7 in 2 turns."],
  ])("%s", (lines, route, expected) => {
    expect(reply(`${lines}\n${HOUSE}`, route)).toBe(expected);
  });

  test("a file of the library", () => {
    const file = "library/adventure/travel.cards";
    const files = { [file]: shippedText(file).replace("You cannot go that way.", "Bonk.") };
    expect(new Adventurer(HOUSE, files).type("w")).toContain("Bonk.");
  });
});

describe("rules", () => {
  test.each([
    ['Instead of taking\n  Say "any"\nInstead of taking lamp in hall\n  Say "this"', "take lamp", "this"],
    ['Instead of taking coal\n  Say "never"', "take coal", "You see no such thing here."],
    ['Before going down or north\n  Refuse with "No."', "d", "No."],
    ['After taking mirror\n  Say "never"', "take mirror", "You cannot take the mirror."],
    ['Instead of putting bag in box:\n  Say "{the noun}, {the second noun}"', "put bag into box", "bag, box"],
    ['Verb: rub\nAfter rubbing lamp\n  Say "Shiny."', "rub lamp", "Shiny."],
    ["Verb: rub", "rub lamp", "Nothing happens."],
    ['At the start\n  Give the player "THE COAL"', "i", "You are carrying a bag and some coal."],
    ['After every turn in Hall\n  Say "Tick."', "wait", "Time passes.\nTick."],
    ["Set rooms to 0\nSet turns to 9\nSet here to 1", "score", "You have scored 0 out of 7 in 0 turns."],
  ])("%s", (rules, route, expected) => {
    expect(reply(HOUSE + rules, route)).toBe(expected);
  });

  test("a problem with a condition can end the game", () => {
    const rules = 'Problem: fuel\n  Solved when: "lamp" lies in "Cellar"\n  Points: 10\n  Ending: won\n';
    const player = new Adventurer(`${HOUSE}${rules}At the end\n  Award 1 points`);
    expect(player.ending("take lamp, d")).toEqual([null, null]);
    expect(player.ending("drop lamp")).toEqual(["won", 14]);
  });

  test("a room that moves the player on does not also end the game", () => {
    const game = 'Room: A\n  Down: Pit\nRoom: Pit\n  Ending: lost\nOn arriving in Pit\n  Move the player to "A"';
    expect(new Adventurer(game).ending("d")).toEqual([null, null]);
  });
});

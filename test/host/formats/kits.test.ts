import { expect, test } from "vitest";
import { compileOrRefuse } from "../../../host/compiler/compile";
import { kitFor } from "../../../host/formats/kits";
import { shipped, sourcesOf } from "../../support/play";

test("a game gets a kit with every part that it uses, declared or not", () => {
  const life = shipped("life");
  const undeclared = { ...life, declarations: { ...life.declarations, opens: [] } };
  const mixed = { ...life, declarations: { ...life.declarations, isAdventure: true } };
  const plain = compileOrRefuse(sourcesOf("Display 1"));
  expect([plain, shipped("minesweeper"), shipped("adventure-2"), undeclared, mixed].map(kitFor)).toEqual(
    ["cards", "cards", "adventure", "life", "whole"].map((kit) => `kits/${kit}.txt`),
  );
});

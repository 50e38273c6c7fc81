import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { russet, scratchFolder } from "../../support/command";

const FILES = {
  "acorn.rle": "#C A methuselah.\n#CXRLE Gen=7\nx = 7, y = 3\nbo$3bo$2o2b3o!\n",
  "torus.rle": "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!\n",
  "seeds.rle": "x = 4, y = 3, rule = B2/S\nob2o$3o$bobo!\n",
  "brain.rle": "x = 1, y = 1, rule = /2/3\nA!\n",
  "level.sok": "#####\n#@$.#\n#####\n",
};

function lifeIn(cwd) {
  return (line) => russet(["life", ...line.split(" ")], { cwd });
}

test("prints the result, counting from the pattern as loaded", () => {
  const life = lifeIn(scratchFolder(FILES));
  const { stdout, stderr, status } = life("acorn.rle --generations 2^64 --json");
  expect([status, stderr]).toEqual([0, ""]);
  expect(JSON.parse(stdout)).toEqual({
    rule: "B3/S23",
    generation: String(2n ** 64n + 7n),
    population: "633",
    engine: "hash",
    seconds: expect.any(Number),
  });
  expect(life("acorn.rle --generations 5,206 --engine tiles --threads 1").stdout).toMatch(
    /^Generation 5,213: population 633 \(B3\/S23, tiles engine/,
  );
});

test.each(["rle", "MC"])("carries on from a result saved as .%s", (extension) => {
  const folder = scratchFolder(FILES);
  const life = lifeIn(folder);
  life(`acorn.rle --generations 5000 --out half.${extension}`);
  expect(readFileSync(join(folder, `half.${extension}`), "utf8")).toContain("A methuselah.");
  expect(JSON.parse(life(`half.${extension} --generations 206 --json`).stdout)).toMatchObject({
    generation: "5213",
    population: "633",
  });
});

test("saves the last whole generation when memory runs out", () => {
  const life = lifeIn(scratchFolder(FILES));
  const { stdout, stderr, status } = life("seeds.rle --generations 99999 --memory 1 --out last.rle --json");
  expect(status).toBe(1);
  expect(stderr).toMatch(/^seeds.rle: The pattern outgrew 1 MiB .* saved in last.rle. Give it more with --memory/);
  const { generation, population } = JSON.parse(stdout);
  for (const line of ["last.rle --generations 0 --json", `seeds.rle --generations ${generation} --json`]) {
    expect(JSON.parse(life(line).stdout)).toMatchObject({ generation, population });
  }
});

test.each([
  [2, "acorn.rle", "--generations"],
  [2, "acorn.rle --generations 1.5", "a whole number"],
  [2, "acorn.rle --generations 9^99999999999", "The most is 2^2000"],
  [2, "acorn.rle --generations 1 --out a.txt", "must end in .rle"],
  [2, "acorn.rle --generations 1 --memory 9999", "from 1 to 3800"],
  [1, "acorn.rle --generations 1 --out nowhere/a.rle", "nowhere/a.rle: no such file"],
  [1, "torus.rle --generations 1 --engine hash", "torus.rle: The hash engine has no edges"],
  [1, "brain.rle --generations 1", "brain.rle, line 1: The rule “/2/3”"],
  [1, "level.sok --generations 1", "level.sok: This is not a Life pattern"],
])("exits with %d for %s", (code, line, message) => {
  const { stdout, stderr, status } = lifeIn(scratchFolder(FILES))(line);
  expect([status, stdout]).toEqual([code, ""]);
  expect(stderr).toContain(message);
});

test("the result is not written over the pattern", () => {
  const cwd = scratchFolder({ "a.rle": "3o!" });
  const { status, stderr } = russet(["life", "a.rle", "--generations", "1", "--out", "./a.rle"], { cwd });
  expect([status, stderr, readFileSync(join(cwd, "a.rle"), "utf8")]).toEqual([
    1,
    expect.stringMatching(/itself/),
    "3o!",
  ]);
});

// These run the command itself, since a test's own thread has a larger stack.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { russet, scratchFolder } from "../../support/command";

const check = (files) => russet(["check", Object.keys(files)[0]], { cwd: scratchFolder(files) });

test.each([
  ["(", ")"],
  ["item 0 in ", ""],
  ["the result of calling “f” with ", ""],
  ["a record with “a”: ", ""],
])("`%s` nests 300 deep, and far deeper is refused", (opening, closing) => {
  const nested = (depth) => ({
    "a.cards": `Set x to 1\nDisplay ${opening.repeat(depth)}x${closing.repeat(depth)}\nDefine function: f · Inputs: n\n  Display n`,
  });
  expect(check(nested(300)).status).toBe(0);
  expect(check(nested(2000)).stderr).toContain("line 2: This card has over 300 terms");
});

const includes = Array.from({ length: 1001 }, (_, at) => [
  `${at}.cards`,
  at < 1000 ? `Include “${at + 1}”` : "Display 1",
]);

test.each([
  ["nested only 50 deep", { "a.cards": `Display ${"“{".repeat(51)}1${"}”".repeat(51)}` }],
  ["at most 150,000 cards", { "a.cards": "Display 1\n".repeat(150_001) }],
  ["2,000,000 words", { "a.cards": `Display a list containing [${"1,".repeat(1_000_000)}1]` }],
  ["67,108,864 squares", { "a.sok": "500#|#@$.495-#|497(#498-#|)500#\n\n".repeat(300) }],
  ["at most 1,000 files", Object.fromEntries(includes)],
  ["over 5,000,000 lines", { "a.text": `$a\n${"x\n".repeat(5_000_000)}` }],
])("a refusal names its limit: %s", (message, files) => {
  expect(check(files)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});

test.skipIf(!existsSync("/dev/zero"))("a stream that never ends is refused at the limit for a file", () => {
  expect(russet(["check", "/dev/zero"]).stderr).toContain("larger than the limit of 256 MiB");
});

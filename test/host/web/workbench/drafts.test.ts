import { expect, test } from "vitest";
import { Drafts } from "../../../../host/web/workbench/drafts";
import { Project } from "../../../../host/web/workbench/project";

/** Like local storage, its keys are its own properties. */
function storageOf(room = Infinity) {
  return Object.create({
    getItem(key) {
      return this[key] ?? null;
    },
    setItem(key, record) {
      if (record.length > room) throw new DOMException("Full", "QuotaExceededError");
      this[key] = record;
    },
    removeItem(key) {
      delete this[key];
    },
  });
}

const textsIn = (drafts) => drafts.list().map(({ draft }) => draft?.files[0][1]);

test("full storage keeps the last text that fitted, and the tab keeps the rest", () => {
  const storage = storageOf(300);
  const drafts = new Drafts(() => storage);
  const project = Project.fresh("cards", "Big");
  const keep = (text) => {
    project.edit(project.main, text);
    project.keepIn(drafts);
    return [drafts.hasUnkept, textsIn(drafts), textsIn(new Drafts(() => storage))];
  };
  const long = "# long".repeat(100);
  expect(keep("# short")).toEqual([false, ["# short"], ["# short"]]);
  expect(keep(long)).toEqual([true, [long], ["# short"]]);
  expect(keep("# cut")).toEqual([false, ["# cut"], ["# cut"]]);
});

test("a record that is damaged or newer is listed, and never written over", () => {
  const storage = storageOf();
  const drafts = new Drafts(() => storage);
  const project = Project.fresh("cards", "Mine");
  project.keepIn(drafts);
  const [key] = Object.keys(storage);
  const newer = storage[key].replace('"version":1', '"version":2');
  Object.assign(storage, { [key]: newer, "russet/draft/cut": newer.slice(0, 40) });
  project.keepIn(drafts);
  expect(drafts.list().map(({ draft }) => draft?.title)).toEqual(["Mine", undefined, undefined]);
  expect(storage[key]).toBe(newer);
});

test("a library is part of a draft only while it is changed", () => {
  const project = Project.fresh("cards", "Mine");
  const file = "library/sounds.cards";
  const shipped = project.text(file);
  project.edit(file, `${shipped}# mine`);
  expect([project.packed().name, project.sources.files[file]]).toEqual(["mine.zip", `${shipped}# mine`]);
  project.edit(file, shipped);
  expect(project.packed().name).toBe("mine.cards");
});

test("the main file's ending follows what is typed over it", () => {
  const project = Project.fresh("cards", "Mine");
  const mains = ["Room: Hall", "", 'Display "Hello"'].map((text) => {
    project.edit(project.main, text);
    project.followLanguage();
    return project.main;
  });
  expect(mains).toEqual(["mine.adventure", "mine.adventure", "mine.cards"]);
});

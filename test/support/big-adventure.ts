/** A square of rooms, each with two passages, an object and, now and then, a rule. The far corner wins. */
export function bigAdventure(side) {
  const lines = ["Title: Big"];
  for (let index = 0; index < side * side; index++) {
    lines.push(`Room: cell ${index}`, `  Text: view ${index}`);
    if (index % side < side - 1) lines.push(`  East: cell ${index + 1}`);
    if (index + side < side * side) lines.push(`  South: cell ${index + side}`);
    if (index === side * side - 1) lines.push("  Ending: won");
    lines.push(`Object: token ${index}`, `  In: cell ${index}`, `  Text: legend ${index}`, "  Points: 1");
    lines.push(`Passage: view ${index}`, `  You are in cell number ${index}, which looks much like all the others.`);
    lines.push(`Passage: legend ${index}`, `  It is stamped with the number ${index},`, "  and nothing else.");
    if (index % 10 === 0) lines.push(`On arriving in cell ${index}`, `  Say “A bell strikes ${index}.”`);
  }
  return lines.join("\n");
}

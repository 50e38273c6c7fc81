export function run(budget: i32): i32 {
  return budget;
}

/** Undefined if storage is blocked or full. What would have been kept then lasts as long as the page. */
export function whereAllowed<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

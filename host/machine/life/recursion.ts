// A quadtree can be MAX_LEVEL deep, which is more than JavaScript's stack can be relied on to hold.

/** A call of a recursive function that is written as a generator: `yield f(x)` stands for `f(x)`. */
export type Call<Result> = Generator<Call<Result>, Result, Result>;

/** Runs a call and all that it makes, on a stack of its own. */
export function resultOf<Result>(first: Call<Result>): Result {
  const waiting: Call<Result>[] = [];
  let call = first;
  let step = call.next();
  while (!step.done || waiting.length > 0) {
    if (step.done) {
      call = waiting.pop()!;
      step = call.next(step.value);
    } else {
      waiting.push(call);
      call = step.value;
      step = call.next();
    }
  }
  return step.value;
}

/** Makes the call unless its result is known. */
export function* remembered<Key, Result>(known: Map<Key, Result>, key: Key, call: Call<Result>): Call<Result> {
  if (!known.has(key)) known.set(key, yield call);
  return known.get(key)!;
}

import fc from "fast-check";

// A fixed seed makes a failure repeat. Set SEED to explore others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1977) });

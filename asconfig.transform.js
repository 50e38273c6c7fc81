// Two settings for the optimiser that asconfig.json has no words for. The kernels are much slower without them.
export default class {
  afterCompile(module) {
    // Nothing lives below 0x400, so `load(address + 16)` can take its 16 as a free offset. `memoryBase` turns this off.
    this.binaryen.setLowMemoryUnused(true);
    // Constant arguments of inlined functions must be put in first. Otherwise two copies that differ only in those are
    // merged back into one, which tests them in its inner loop.
    module.runPasses(["precompute-propagate", "vacuum"]);
  }
}

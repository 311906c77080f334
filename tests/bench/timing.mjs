// Timing and comparison utilities that the benchmark rows use in the page.
const searchParams = new URLSearchParams(globalThis.location?.search);
export const [width, height] = (searchParams.get("size") ?? "1280x720").split("x").map(Number);

/** Returns a seeded generator of pseudorandom numbers in [0, 1). */
export function createRandom(seed) {
  let state = seed + 1_000_003 * Number(searchParams.get("seed"));
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export function computeMedian(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * Runs the two `variants` alternately and returns the median milliseconds of each. The first
 * quarter of the rounds is discarded as warm-up. Runs at least 7 rounds and at least three seconds.
 */
export async function measureAlternating(variants, beforeRound) {
  const times = { candidate: [], baseline: [] };
  const deadline = performance.now() + 3000;
  while (times.candidate.length < 7 || performance.now() < deadline) {
    beforeRound?.();
    for (const variant of ["candidate", "baseline"]) {
      const start = performance.now();
      await variants[variant]();
      times[variant].push(performance.now() - start);
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
  const computeWarmMedian = (samples) =>
    computeMedian(samples.slice(Math.ceil(samples.length / 4)));
  return {
    candidate: computeWarmMedian(times.candidate),
    baseline: computeWarmMedian(times.baseline),
  };
}

/**
 * Returns the fraction of RGBA pixels in which a color channel differs by more than `tolerance`.
 */
export function computeMismatchFraction(a, b, tolerance = 0) {
  let mismatchCount = 0;
  for (let i = 0; i < a.length; i += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a[i + channel] - b[i + channel]) > tolerance))
      mismatchCount++;
  }
  return mismatchCount / (a.length / 4);
}

// Measures the diagnosis's accuracy: `node tests/learners/accuracy.mjs FIRST_SEED COUNT [KIND…]`.
import {
  compileSingleThreaded,
  createFileFromBlob,
  instantiate,
  openFiles,
} from "../../dist/lessons_all.js";
import { createNoiseCase, createRandomCase, subjects } from "./cases.mjs";

const module = await instantiate(await compileSingleThreaded());

/**
 * Diagnoses `image` against `state` and returns the result's variables and narration. Files are `{
 * name, bytes }`.
 */
export async function diagnose({ state, image, model }) {
  const createSource = ({ name, bytes }) => createFileFromBlob(name, new Blob([bytes]));
  const player = new module.NativePlayer();
  player.openState([
    ["lesson", "compare"],
    ["picture", "file"],
  ]);
  await openFiles(
    module,
    player,
    { image: createSource(image), model: model?.map(createSource) },
    {},
  );
  const error = player.applyParameters(Object.entries(state), true);
  if (error) throw new Error(error);
  while (player.isBusy()) player.advanceJob();
  player.applyParameters([["step", "end"]], true);
  const [, variables, narration] = player.inspect();
  player.delete();
  return { ...variables, narration };
}

/** Functions that create a case from a seed, keyed by kind. */
export const caseFactories = Object.fromEntries(
  Object.entries(subjects).flatMap(([name, subject]) => [
    [`${name}, right`, (seed) => createRandomCase(subject, seed, 0)],
    [`${name}, one fault`, (seed) => createRandomCase(subject, seed, 1)],
    [`${name}, two faults`, (seed) => createRandomCase(subject, seed, 2)],
    [`${name}, noise`, (seed) => createNoiseCase(subject, seed)],
  ]),
);

/**
 * Returns a message for each seed whose top-ranked cause is incorrect and does not reproduce the
 * image.
 */
export async function findMisdiagnoses(kind, firstSeed, caseCount) {
  const misdiagnoses = [];
  for (let seed = firstSeed; seed < firstSeed + caseCount; seed++) {
    const testCase = caseFactories[kind](seed);
    const { cause, verdict } = await diagnose(testCase);
    const diagnosedNames = verdict === "right" ? [] : cause.split("+");
    if (String(diagnosedNames.toSorted()) === String(testCase.mistakeNames.toSorted())) continue;
    if (testCase.mistakeNames.length > 0 && testCase.isReproducedBy(diagnosedNames)) continue;
    misdiagnoses.push(
      `seed ${seed}: ${testCase.mistakeNames.join("+") || "none"} is ${verdict}, with cause ${cause}`,
    );
  }
  return misdiagnoses;
}

if (import.meta.main) {
  const [firstSeed = 1, caseCount = 100, ...filters] = process.argv.slice(2);
  for (const kind of Object.keys(caseFactories).filter((kind) =>
    filters.every((filter) => kind.includes(filter)),
  )) {
    const misdiagnoses = await findMisdiagnoses(kind, Number(firstSeed), Number(caseCount));
    console.log(
      [`${kind}: ${caseCount - misdiagnoses.length} of ${caseCount}`, ...misdiagnoses].join("\n  "),
    );
  }
}

import type { Proofs } from "../checker/checker.js";
import type { Evidence } from "../domain/manifest.js";
import { extendRuns, type Proof, type ProofTable } from "../domain/proof.js";
import type { Answers } from "../manifest/answers.js";

/** Gathers the checker's answers for a run, each distinct one once. */
export class ProofTableBuilder {
  readonly table: ProofTable = { rows: [], answers: [], evidence: [], contents: [] };
  readonly #rows = new Map<Proofs | string, number>();
  readonly #answers = new Map<string, number>();
  readonly #evidence = new Map<Evidence, number>();

  /** The position of a finding's row. Its proofs give evidence by its position in the survey that `answers` reads. */
  add(proofs: Proofs, answers: Answers): number {
    let row = this.#rows.get(proofs);
    if (row === undefined) {
      const runs: number[] = [];
      const known = new Map<Proof, number>();
      for (const { proof, end } of proofs) {
        if (!known.has(proof)) known.set(proof, this.#addProof(proof, answers));
        extendRuns(runs, known.get(proof) as number, end);
      }
      row = positionIn(this.table.rows, this.#rows, runs.join(), runs);
      this.#rows.set(proofs, row);
    }
    return row;
  }

  #addProof(proof: Proof, answers: Answers): number {
    const files = proof.files.map((file) => {
      if (file.evidence === undefined) return file;
      const evidence = answers.evidenceOf(file.evidence);
      return { ...file, evidence: positionIn(this.table.evidence, this.#evidence, evidence, evidence) };
    });
    const kept = { ...proof, files };
    return positionIn(this.table.answers, this.#answers, JSON.stringify(kept), kept);
  }
}

function positionIn<Key, Item>(list: Item[], positions: Map<Key, number>, key: Key, item: Item): number {
  const position = positions.get(key) ?? list.push(item) - 1;
  positions.set(key, position);
  return position;
}

import { expect, it } from "vitest";
import { calibrationError, fitCalibration } from "../../eval/fit/calibrate.mjs";

it("tempers a head that is sure of itself and right three times in four", () => {
  const rows = [0, 1].flatMap((said) =>
    [said, said, said, 1 - said].map((y) => ({ logits: said === 0 ? [5, 0] : [0, 5], y, weight: 100 })),
  );
  const calibration = fitCalibration(rows);
  expect(calibration.scale * 5).toBeCloseTo(Math.log(3), 1);
  expect(calibrationError(rows, { scale: 1, shifts: [] })).toBeCloseTo(0.243, 2);
  expect(calibrationError(rows, calibration)).toBeLessThan(0.01);
});

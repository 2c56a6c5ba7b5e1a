export function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Changes `target` and returns it. */
export function addScaled(target, scale, other) {
  for (let i = 0; i < other.length; i++) target[i] += scale * other[i];
  return target;
}

// Test a JSON value against a shape from `format.json`. `shapes.py` explains the shapes.

/** @typedef {(value: any) => boolean} Test */

/** @param {any} value */
export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {Record<string, Test>} */
const TYPES = {
  null: (value) => value === null,
  boolean: (value) => typeof value === "boolean",
  integer: Number.isInteger,
  number: (value) => typeof value === "number",
  string: (value) => typeof value === "string",
  empty: (value) => value === "",
  // `Date` takes 30 February for a day in March, so the date must also read the same again.
  date: (value) =>
    typeof value === "string" &&
    /^(?!0000)\d{4}-/.test(value) &&
    new Date(value).toJSON()?.slice(0, 10) === value,
  name: (value) => typeof value === "string" && /^[a-z0-9-]{1,80}$/.test(value),
};

/** @param {any} shape @returns {Test} */
export function compiled(shape) {
  if (Array.isArray(shape)) {
    const itemFits = compiled(shape[0]);
    return (value) => Array.isArray(value) && value.every(itemFits);
  }
  if (isObject(shape)) {
    const fields = Object.keys(shape).map((key) => ({
      key: key.replace(/\?$/, ""),
      isOptional: key.endsWith("?"),
      fits: compiled(shape[key]),
    }));
    return (value) =>
      isObject(value) &&
      fields.every(({ key, isOptional, fits }) => (key in value ? fits(value[key]) : isOptional));
  }
  if (shape.includes("|")) {
    /** @type {Test[]} */
    const choices = shape.split("|").map(compiled);
    return (value) => choices.some((fits) => fits(value));
  }
  const [name, low, high] = shape.split(" ");
  if (!low) return TYPES[name];
  return (value) => TYPES[name](value) && Number(low) <= value && value <= Number(high);
}

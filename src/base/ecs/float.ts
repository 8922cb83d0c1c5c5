/**
 * The first value of a field that is set before it is read, and holds fractions. V8 lays an object out for the kind of
 * number that it first sees in a field, so one that began as 0 would make it drop the code compiled for that object.
 */
export const UNSET_FLOAT = 0.5;

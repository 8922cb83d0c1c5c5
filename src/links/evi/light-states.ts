/** SUMO's letter for each of the EVI's light states: off (shown as flashing yellow), red, red-yellow, green, yellow. */
const LETTERS = "orugy";

export function letterCodeOf(state: number): number {
  return (LETTERS[state] ?? "o").charCodeAt(0);
}

/** SUMO's `s`, a turn allowed after stopping, is a red light. */
export function lightStateOf(letter: string): number {
  return Math.max(0, LETTERS.indexOf(letter === "s" ? "r" : letter.toLowerCase()));
}

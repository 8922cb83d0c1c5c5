import { type Examination, type Examined, examine } from "./examine.ts";
import { Towns } from "./towns.ts";

const towns = new Towns();

export default function run(examination: Examination): Promise<Examined> {
  return examine(examination, towns);
}

/** The number goes before the ending: `fcd-2.xml.gz`. */
export function numbered(path: string, number: number): string {
  return path.replace(/(\.[^./\\]+)?(\.gz)?$/i, `-${number}$&`);
}

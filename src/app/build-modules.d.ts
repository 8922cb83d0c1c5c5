// Modules that the build makes.

declare module "kerbside:scenarios" {
  /** The text of each file in `scenarios/`, by its path there. */
  const texts: Record<string, string>;
  export default texts;
}

declare module "kerbside:menu" {
  /** The scenarios in `scenarios/`, in the order of their names. */
  const entries: { id: string; title: string; description: string }[];
  export default entries;
}

declare module "kerbside:version" {
  const version: string;
  export default version;
}

declare module "*.css" {}

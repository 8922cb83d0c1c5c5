const NUMBER_ARRAYS = {
  f64: Float64Array,
  f32: Float32Array,
  i32: Int32Array,
  u32: Uint32Array,
  u16: Uint16Array,
  i8: Int8Array,
  u8: Uint8Array,
} as const;

interface FieldArrays {
  f64: Float64Array;
  f32: Float32Array;
  i32: Int32Array;
  u32: Uint32Array;
  u16: Uint16Array;
  i8: Int8Array;
  u8: Uint8Array;
  text: string[];
}

/** The fields of one component. One without fields is a tag. */
export type Schema = Readonly<Record<string, keyof FieldArrays>>;
export type Schemas = Readonly<Record<string, Schema>>;
export type Store<S extends Schema> = { -readonly [Field in keyof S]: FieldArrays[S[Field]] };
export type Stores<All extends Schemas> = { readonly [Name in keyof All]: Store<All[Name]> };

type Column = FieldArrays[keyof FieldArrays];

function createColumn(type: keyof FieldArrays, capacity: number): Column {
  return type === "text" ? new Array<string>(capacity).fill("") : new NUMBER_ARRAYS[type](capacity);
}

function mapValues<From, To>(record: Readonly<Record<string, From>>, convert: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value)]));
}

/** Gives stores a kind of their own. Else V8 drops the code that reads `Pose` whenever some `{ x, y }` changes its type. */
class Columns {}

export function createStores<All extends Schemas>(schemas: All, capacity: number): Stores<All> {
  const createStore = (schema: Schema): object =>
    Object.assign(
      new Columns(),
      mapValues(schema, (type) => createColumn(type, capacity)),
    );
  return mapValues(schemas, createStore) as Stores<All>;
}

/** Replaces every array by a longer copy. The stores keep their identity, which is what bitECS knows them by. */
export function growStores(stores: Stores<Schemas>, capacity: number): void {
  for (const store of Object.values(stores)) {
    for (const [field, column] of Object.entries(store)) {
      if (Array.isArray(column)) {
        while (column.length < capacity) column.push("");
      } else {
        const longer = new (column.constructor as Float64ArrayConstructor)(capacity);
        longer.set(column);
        store[field] = longer;
      }
    }
  }
}

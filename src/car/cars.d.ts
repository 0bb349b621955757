// The files in cars/ lie outside src/, so the compiler is told of them and doesn't copy them.
declare module "#cars/*" {
  const file: unknown;
  export default file;
}

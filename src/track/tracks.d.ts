// The files in tracks/ lie outside src/, so the compiler is told of them and doesn't copy them.
declare module "#tracks/*" {
  const file: unknown;
  export default file;
}

// A thread's code is in the page's bundle as text, so that an exported page needs no other file.
declare module "*.txt" {
  const text: string;
  export default text;
}

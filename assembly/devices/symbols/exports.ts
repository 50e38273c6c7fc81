export { clearSymbolTable, findSymbol, putSymbol, symbolTableBytes } from "./table";

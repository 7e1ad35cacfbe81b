// What the server sends: see state.go, sheet.go, notice.go and menu.go, and the types of control and workbench that they name.

interface Place { left: number; top: number; right: number; bottom: number }

interface SheetImage {
  id: number
  width: number
  height: number
  palette: string[]
  cells: boolean
  taught: boolean
  place: Place | null
}

interface Scene {
  background: string
  cells: SheetImage | null
  stamp: SheetImage | null
  unit: Place
  board: Place | null
  cursor: Place | null
  selection: Place | null
}

interface Notice { id: number; text: string; tone: string; offers: { label: string; do: string }[] | null }

interface LifeReport { title: string; summary: string; facts: { label: string; value: string }[] | null; pending: boolean }

interface Mark { at: number; label: string }

interface Outline { xLabel: string; x: Mark[]; y: Mark[]; lines: [number, number][][] }

interface Ink { name: string; colour: string }

interface State {
  handled: number
  settled: boolean
  text: Record<string, string>
  values: Record<string, string>
  on: Record<string, boolean>
  scene: Scene
  ruler: { pixels: number; label: string }
  states: Ink[]
  notice: Notice
  report: LifeReport | null
  graph: Outline | null
  copied: string
  refusal: { number: number; text: string }
}

interface Choice { key: string; text: string; title: string; detail: string; credit: string; about: string; thumbnail?: string }

interface Menu {
  classics: Choice[]
  classrooms: Choice[]
  rules: Choice[]
  formats: Choice[]
  kinds: string[]
  delays: string[]
  maxUpload: number
  tooLarge: string
}

// What goes with a verb to the server: see input.go.
interface Details { text?: string; x?: number; y?: number; amount?: number }

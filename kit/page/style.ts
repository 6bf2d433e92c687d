// Defines the page's CSS: one column on a phone, two on a wide screen, light or dark.

export const STYLE = `
:root { color-scheme: light dark; --quiet: #59636e; --box: #f3f5f7; --line: #d1d9e0; --good: #1a7f37; --bad: #cf222e; --link: #0969da }
@media (prefers-color-scheme: dark) {
  :root { background: #0d1117; color: #e6edf3; --quiet: #9198a1; --box: #181e26; --line: #3d444d; --good: #56d364; --bad: #ff7b72; --link: #58a6ff }
}
body { font: 15px/1.5 system-ui, sans-serif; margin: 0 auto; padding: 16px; max-width: 1300px; overflow-wrap: anywhere }
article + article { border-top: 3px solid var(--line); margin-top: 40px }
@media (min-width: 1000px) {
  article { display: grid; grid-template-columns: 2fr 3fr; gap: 48px }
  article > * { min-width: 0 }
}
h1 { font-size: 22px; line-height: 1.3; margin: 0 }
h2 { font-size: 17px; margin: 16px 0 4px }
h3, h4 { font-size: 15px; margin: 0 }
h5, dt, figcaption, .quiet, [data-role]::before { font-size: 13px; font-weight: normal; color: var(--quiet) }
h5, p, pre, details, .model { margin: 6px 0 }
a { color: var(--link) }
img { max-width: 100%; border: 1px solid var(--line) }
.step { content-visibility: auto; contain-intrinsic-size: auto 130px; border-top: 1px solid var(--line); padding: 12px 0 }
.step:target { box-shadow: -8px 0 var(--link); padding-left: 8px }
.turn + .turn { border-top: 3px solid var(--line); margin-top: 24px }
h3 { margin: 12px 0 }
summary h3 { display: inline }
.rolled-back { border-left: 3px dashed var(--bad); padding-left: 10px; margin: 12px 0 }
.rolled-back ins, .rolled-back del { color: var(--quiet) }
.net summary a { font-size: 13px; margin-left: 6px }
ol { padding-left: 24px }
li .ending { font-size: 15px; margin: 0 }
dl { display: grid; grid-template-columns: fit-content(120px) 1fr; gap: 4px 16px; align-items: baseline }
dd, dd details, figure { margin: 0; min-width: 0 }
header { padding-bottom: 16px }
pre, code { font: 13px/1.45 ui-monospace, monospace }
pre { background: var(--box); color: CanvasText; padding: 8px 10px; border-radius: 6px; max-height: 480px; overflow: auto }
pre, .model, .person { white-space: pre-wrap }
ins, del { display: block; text-decoration: none }
ins, .good { color: var(--good) }
del, em, .bad { color: var(--bad); font-style: normal }
summary, button { cursor: pointer }
.ending { font-size: 17px; font-weight: 600 }
header .model { max-height: 300px; overflow: auto }
.person { border-left: 3px solid var(--link); padding-left: 10px }
[data-role]::before { content: attr(data-role) }
.model > code { background: var(--box); padding: 1px 4px; border-radius: 4px }
.chart { display: grid; grid-template-columns: max-content 1fr; gap: 2px 8px; margin-top: 16px }
.x, .y { font-size: 12px; line-height: 18px; color: var(--quiet); white-space: nowrap }
.y { display: flex; flex-direction: column; justify-content: space-between; text-align: right; margin: -9px 0 }
.x { position: relative }
.x span { position: absolute; transform: translateX(-50%) }
svg { width: 100%; height: 150px; overflow: visible; border: solid var(--line); border-width: 0 0 1px 1px }
rect { fill: transparent }
a:hover rect, a:focus rect { fill: #8884 }
.limit { stroke: var(--bad); stroke-dasharray: 5 4; vector-effect: non-scaling-stroke }
figcaption span { white-space: nowrap; margin-right: 8px }
figcaption i { display: inline-block; width: 10px; height: 10px; margin-right: 4px }
`;

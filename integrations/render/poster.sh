#!/bin/sh
# A 2D layout, printed as SVG.
# crowdtune render poster.json --format svg -- ./poster.sh {title} {top} {margin} {sun} {sun_x} {hue}
cat <<SVG
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 850" width="600" height="850">
  <rect width="600" height="850" fill="#14213d"/>
  <circle cx="$5" cy="520" r="$4" fill="hsl($6, 85%, 55%)"/>
  <path d="M0 660 Q150 600 300 660 T600 660 V850 H0Z" fill="#0b1226"/>
  <g fill="#fff" font-family="Helvetica, Arial, sans-serif">
    <text x="$3" y="$2" font-size="$1" font-weight="bold">LATE<tspan x="$3" dy="0.95em">LIGHT</tspan></text>
    <text x="$3" y="770" font-size="26">An evening of strings by the harbour</text>
  </g>
</svg>
SVG

#!/bin/sh
# An animation, printed as SVG. A command that writes an animated GIF or WebP works the same way.
# crowdtune render bounce.json --format svg -- ./bounce.sh {seconds} {height} {squash} {hang}
cat <<SVG
<svg xmlns="http://www.w3.org/2000/svg" viewBox="-200 -380 400 400" width="600" height="600">
  <rect x="-200" y="-380" width="400" height="380" fill="#f4f1ea"/>
  <rect x="-200" width="400" height="20" fill="#3d405b"/>
  <g>
    <animateTransform attributeName="transform" type="translate" dur="$1" repeatCount="indefinite"
      values="0 -$2; 0 0; 0 0; 0 -$2" keyTimes="0; 0.45; 0.55; 1" calcMode="spline"
      keySplines="$4 0 1 1; 0 0 1 1; 0 0 $(awk "BEGIN { print 1 - $4 }") 1"/>
    <circle cy="-40" r="40" fill="#e07a5f">
      <animateTransform attributeName="transform" type="scale" dur="$1" repeatCount="indefinite"
        values="1 1; 1 1; $(awk "BEGIN { print 1 / $3 }") $3; 1 1; 1 1" keyTimes="0; 0.45; 0.5; 0.55; 1"/>
    </circle>
  </g>
</svg>
SVG

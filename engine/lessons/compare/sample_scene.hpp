// The scene of the samples: a boat, a sun and a bird. These are macros, so that presets can
// concatenate them.
#pragma once

#define SAMPLE_SHAPES                                                                        \
  "rects=0,23,42,5;8,20,26,3;20,2,1,18;3,3,4,4&triangles=21,6,21,18,30,18;20,8,13,18,20,18&" \
  "lines=19,2,8,19;21,2,33,19;30,4,34,6;34,6,39,3"
#define SAMPLE_COLORS                                               \
  "colors=45,105,190;190,110,60;190,110,60;255,200,60;255,255,255&" \
  "corners=255,90,90;255,210,80;60,200,180&background=22,32,52"
#define SAMPLE_SCENE SAMPLE_SHAPES "&" SAMPLE_COLORS
#define EMPTY_SCENE "rects=none&triangles=none&lines=none&colors=none&corners=none&background=none"

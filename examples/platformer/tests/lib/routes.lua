-- The way through each room. A step is a number of ticks, and the actions that are held for them.

return {
  foothills = {
    { 5 }, { 148, "right" }, { 18, "right", "jump" }, { 39, "right" }, { 18, "right", "jump" }, { 37, "right" },
    { 6 }, { 18, "jump" }, { 9 }, { 18, "jump" }, { 9 }, { 52, "right" }, { 18, "right", "jump" },
    { 80, "right" },
  },
  gorge = {
    { 2 }, { 44, "right" }, { 22, "right", "jump" }, { 1, "right", "dash" }, { 48, "right" },
    { 22, "right", "jump" }, { 1, "right", "dash" }, { 55, "right" }, { 22, "right", "jump" },
    { 1, "right", "dash" }, { 31, "right" }, { 22, "right", "jump" }, { 1, "right", "dash" }, { 68, "right" },
  },
  chimney = {
    { 2 }, { 13, "right" }, { 18, "right", "jump" }, { 59, "right" }, { 13, "right", "jump" }, { 1, "right" },
    { 20, "left", "jump" }, { 1, "left" }, { 20, "right", "jump" }, { 1, "right" }, { 20, "left", "jump" },
    { 1, "left" }, { 49, "right", "jump" }, { 28, "right" }, { 13, "right", "jump" }, { 1, "right" },
    { 20, "left", "jump" }, { 1, "left" }, { 20, "right", "jump" }, { 1, "right" }, { 35, "left", "jump" },
    { 20, "left" }, { 18, "left", "jump" }, { 26, "left" }, { 18, "left", "jump" }, { 51, "left" },
  },
  ferries = {
    { 2 }, { 43, "right" }, { 115 }, { 53, "right" }, { 288 }, { 15, "right" }, { 113 }, { 41, "right" },
    { 186 }, { 11, "right" }, { 133 }, { 14, "right" }, { 22, "right", "jump" }, { 1, "right", "dash" },
    { 59, "right" },
  },
  summit = {
    { 2 }, { 34, "right" }, { 22, "right", "jump" }, { 1, "right", "dash" }, { 71, "right" },
    { 18, "right", "jump" }, { 52, "right" }, { 13, "right", "jump" }, { 1, "right" }, { 20, "left", "jump" },
    { 1, "left" }, { 33, "right", "jump" }, { 25, "right" }, { 22, "right", "jump" }, { 1, "right", "dash" },
    { 32, "right" }, { 18, "right", "jump" }, { 40, "right" },
  },
}

-- expect: steps
function move(game)
  local format = string.rep(" ", 100000)
  while true do string.packsize(format) end
end

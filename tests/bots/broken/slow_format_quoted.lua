-- expect: steps
function move(game)
  local big = string.rep("\1", 10000)
  while true do string.format("%q", big) end
end

-- expect: steps
function move(game)
  local pattern = string.rep("\0", 100000)
  while true do string.find("", pattern) end
end

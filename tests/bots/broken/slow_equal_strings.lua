-- expect: steps
function move(game)
  local big = string.rep("a", 100000)
  local other = string.rep("a", 100000)
  while true do local _ = big == other end
end

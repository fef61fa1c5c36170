-- expect: steps
function move(game)
  local a, b = string.rep("a", 20), string.rep("b", 20)
  while true do local _ = a .. b end
end

-- expect: steps
function move(game)
  local big = string.rep("a", 100000)
  while true do pcall(string.unpack, "z", big) end
end

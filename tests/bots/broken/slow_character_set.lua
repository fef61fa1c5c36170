-- expect: steps
function move(game)
  local text, set = string.rep("a", 100), "[" .. string.rep("%d", 5000) .. "]"
  while true do text:find(set) end
end

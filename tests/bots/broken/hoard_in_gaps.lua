-- expect: memory|steps
function move(game)
  local pins = {}
  for size = 48, math.huge, 16 do
    local text, kept = string.rep("x", size), {}
    for i = 1, 30000000 // (size + 60) do kept[i] = text .. i end
    for i = 1, #kept, 16 do pins[#pins + 1] = kept[i] end
  end
end

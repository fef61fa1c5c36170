-- expect: steps
function move(game)
  for i = 1, 10000 do _G["g" .. i] = i end
  while true do pcall(string.rep) end
end

-- expect: steps
function move(game)
  local source = "if a then " .. string.rep("elseif a then ", 10000) .. "end"
  while true do load(source) end
end

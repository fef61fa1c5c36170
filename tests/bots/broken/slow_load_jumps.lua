-- expect: steps
function move(game)
  local source = "while a do " .. string.rep("if a then break end ", 10000) .. "end"
  while true do load(source) end
end

-- expect: steps
function move(game)
  local source = "return '" .. string.rep("\\u{100}", 20000) .. "'"
  while true do load(source) end
end

-- expect: steps
function move(game)
  local many, number = {}, (" "):rep(1000):rep(1000) .. "1"
  for i = 1, 200000 do many[i] = number end
  string.char(table.unpack(many))
end

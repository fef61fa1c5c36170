-- Boards as strings: joined, searched and used as keys.
function move()
  local seen, cells = {}, {}
  for round = 1, 150000 do
    for index = 1, 9 do cells[index] = round * index % 7 % 3 end
    local key = table.concat(cells, ",")
    seen[key] = (seen[key] or 0) + #key:gsub("0", "") + (key:find("1,1") or 0)
  end
  return 1
end

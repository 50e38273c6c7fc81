import { serve } from "../../machine/life/dense/crew";

onmessage = ({ data: orders }) => {
  serve(orders);
  close();
};
